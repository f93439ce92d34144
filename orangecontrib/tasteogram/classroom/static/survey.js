// The form works without this. With it, the counter is read aloud and changes colour,
// and a failed Send leaves the page as it is.
const form = document.querySelector("form");
const button = form.querySelector("button");
const [counter, problem, nameField] = ["counter", "problem", "name"].map(id => document.getElementById(id));

function count() {
  const picked = form.querySelectorAll(":checked").length;
  const over = picked > Number(form.dataset.most);
  document.getElementById("picked").textContent = picked;
  counter.className = over ? "over" : picked >= Number(form.dataset.least) ? "right" : "";
}

async function send(event) {
  event.preventDefault();
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  problem.textContent = "";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 15000);
  try {
    const body = new URLSearchParams(new FormData(form));
    const reply = await fetch(form.action, { method: "POST", body, signal: patience.signal });
    if (reply.redirected) {
      form.reset();
      window.scrollTo(0, 0);
      location.replace(reply.url);
      return;
    }
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    problem.textContent = page.querySelector("#problem, .notice").textContent;
    if (reply.status === 409) nameField.focus();
  } catch (error) {
    problem.textContent = form.dataset.offline;
  }
  button.removeAttribute("aria-busy");
}

form.addEventListener("submit", send);
form.addEventListener("change", count);
form.addEventListener("input", () => { problem.textContent = ""; });
// The last pupil's thanks must not pass for this one's. It keeps its room, or the cards would jump.
form.addEventListener("input", () => {
  const thanks = document.getElementById("thanks");
  if (thanks) thanks.style.visibility = "hidden";
});
// On a tablet, Enter is how the keyboard is put away.
nameField.addEventListener("keydown", event => {
  if (event.key === "Enter" && counter.className !== "right") {
    event.preventDefault();
    form.querySelector("[type=checkbox]").focus();
  }
});
count();
