// The form of cards: its counter, the list of picks, the keyboard, and pictures that failed.
"use strict";

var cards = (function () {
  function ticked() { return all("#deck input:checked:not(.none)"); }

  function cardOf(element) {
    while (element && !/\bcard\b/.test(element.className || "")) element = element.parentNode;
    return element;
  }

  // A line for the list of picks. A tap on it scrolls to its card.
  function listed(input) {
    var card = cardOf(input), line = document.createElement("li"), picture = card.querySelector("img");
    var words = card.querySelector(".number").textContent + " " + card.querySelector(".title").textContent;
    if (input.type === "radio") words += " " + new Array(Number(input.value) + 1).join("★");
    if (picture) line.appendChild(picture.cloneNode());
    line.appendChild(document.createTextNode(words));
    line.dir = "auto";
    line.onclick = function () { byId("mine").open = false; input.focus(); reveal(card); };
    return line;
  }

  // Brings the counter and the list of picks up to what is ticked.
  function count() {
    if (!byId("deck")) return;
    var rules = byId("deck").dataset;
    var picks = ticked(), counter = byId("counter"), mine = byId("mine"), list = mine.querySelector("ul");
    counter.textContent = JSON.parse(rules.toDo)[picks.length];
    counter.className = picks.length > rules.most ? "over" : picks.length < rules.least ? "" : "right";
    mine.hidden = false;
    // Until something is filled in, the form is nobody's.
    if (byId("name") && byId("not-me")) byId("not-me").classList[picks.length || byId("name").value ? "remove" : "add"]("unneeded");
    mine.querySelector("span").textContent = picks.length;
    list.textContent = "";
    picks.forEach(function (input) { list.appendChild(listed(input)); });
  }

  // The footer lies over the page, and its height depends on the zoom and on what it says.
  function reveal(card) {
    var box = card.getBoundingClientRect(), floor = document.querySelector("footer").getBoundingClientRect().top;
    if (box.bottom > floor - 8 || box.top < 8) window.scrollBy(0, Math.min(box.bottom - floor + 8, box.top - 8));
  }

  function toSend(event) {
    event.preventDefault();
    document.querySelector("footer button").focus();
  }

  var justTicked = null;

  document.addEventListener("change", function (event) {
    justTicked = event.target.type === "checkbox" && event.target.checked ? event.target : null;
    count();
  });

  document.addEventListener("input", function (event) { if (event.target.id === "name") count(); });

  document.addEventListener("keydown", function (event) {
    var deck = byId("deck"), target = event.target, ENTER = 13, TAB = 9, ESCAPE = 27;
    if (!deck || target.tagName !== "INPUT") return;
    if (event.keyCode === ENTER) {
      event.preventDefault();
      // On a tablet, Enter is how the keyboard is put away.
      if (target.id === "name") deck.querySelector("input").focus();
    } else if (event.keyCode === ESCAPE) {
      toSend(event);
    } else if (event.keyCode === TAB && !event.shiftKey && target === justTicked) {
      justTicked = null;
      if (ticked().length === Number(deck.dataset.most)) toSend(event);
    }
  });

  // A link to a place in the page would add a step to the browser's history.
  document.addEventListener("click", function (event) {
    if (event.target.className === "skip") toSend(event);
  });

  // Only after a key: under a finger or a mouse, the cards must not move.
  var byKey = false;
  ["keydown", "mousedown", "touchstart"].forEach(function (kind) {
    document.addEventListener(kind, function () { byKey = kind === "keydown"; }, true);
  });
  ["focusin", "keyup"].forEach(function (kind) {
    document.addEventListener(kind, function (event) {
      var card = cardOf(event.target);
      if (card && byKey && byId("deck")) { byId("mine").open = false; reveal(card); }
    });
  });

  // A new query makes the browser ask again for each picture that failed.
  function retryPictures() {
    all("img").forEach(function (picture) {
      if (picture.complete && !picture.naturalWidth) picture.src = picture.src.split("?")[0] + "?" + Date.now();
    });
  }

  window.addEventListener("online", retryPictures);
  setInterval(retryPictures, 3000);
  count();
  return { count: count, ticked: ticked };
})();
