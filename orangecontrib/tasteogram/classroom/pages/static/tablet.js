// A pupil's tablet. The server says which page it shows: after each tap, and when asked for news.
"use strict";

(function () {
  var LOOK_MS = 2000;
  var home = form().dataset.home, words = form().dataset;
  var busy = false, looking = false, taps = 0, touchedAt = Date.now();

  function form() { return byId("page"); }

  function address() { return home + "?turn=" + form().elements.turn.value; }

  function isFilled() { return !!byId("name") && !!(byId("name").value || cards.ticked().length); }

  // Sets up a page that has just come on the screen.
  function arrived() {
    words = form().dataset;
    touchedAt = Date.now();
    history.replaceState(null, "", form().className === "secret" ? form().action : address());
    draft.restore();
    cards.count();
  }

  // The same page drawn anew keeps its place and its focus. Another starts at its top.
  function show(page) {
    var before = form().dataset.draft, focused = all("input, button").indexOf(document.activeElement);
    var top = topOfCards();
    pages.show(page);
    arrived();
    var isSame = before && before === form().dataset.draft;
    var first = document.querySelector("[autofocus]") || (!isSame && document.querySelector("h1"));
    var target = first || (byId("replies") ? byId("problem") : all("input, button")[focused]);
    if (around(target, "DETAILS")) target = byId("languages").querySelector("summary");
    if (target) target.focus();
    if (target && target.id === "name") target.selectionStart = target.value.length;
    if (first) window.scrollTo(0, 0);
    else window.scrollBy(0, topOfCards() - top);  // whatever has come or gone above them
  }

  function topOfCards() {
    var card = document.querySelector(".card");
    return card ? card.getBoundingClientRect().top : 0;
  }

  function say(problem) {
    byId("problem").textContent = problem;
    byId("problem").style.visibility = "";
    if (around(byId("problem"), "FOOTER")) around(byId("problem"), "FOOTER").hidden = false;
    else byId("problem").scrollIntoView(false);
  }

  // While a tap is on its way, the form cannot be changed or sent again.
  function lock(locked) {
    var send = byId("send");
    busy = locked;
    if (locked) form().setAttribute("aria-busy", "true"); else form().removeAttribute("aria-busy");
    if (!byId("deck")) return;
    byId("deck").disabled = locked;
    if (byId("name")) byId("name").readOnly = locked;
    if (locked) send.dataset.words = send.textContent;
    send.textContent = locked ? words.sending : send.dataset.words;
  }

  // Sends a tap, and shows the page that comes back. If none does, this one stays and says why.
  function tap(target, body) {
    var sending = draft.sending();
    taps += 1;
    lock(true);
    pages.ask(target, body, function (status, page) {
      var notice = page.querySelector(".notice, #problem");
      lock(false);
      if (!page.getElementById("page")) {
        return say(notice ? notice.textContent : words.checksum ? words.offline : words.waiting);
      }
      var isAnother = page.getElementById("page").dataset.draft !== form().dataset.draft;
      var wasSend = body !== null && !/(^|&)language=/.test(body);
      if (status === 200 && wasSend && isAnother) draft.sent(sending);
      show(page);
      var open = all(".likes").filter(function (likes) { return !likes.querySelector(":checked"); });
      if (status !== 200 && open.length) open[0].parentNode.scrollIntoView();
    });
  }

  // A pupil's page leaves the screen at once, whether or not the Wi-Fi works. If it does not,
  // the empty page says so and goes on asking.
  function leave(target) {
    var turn = form().elements.turn;
    form().innerHTML = '<div class="alone"><p id="problem" role="alert"></p></div>';
    form().appendChild(turn).value = "";
    form().className = form().dataset.draft = form().dataset.checksum = form().dataset.idleSeconds = "";
    history.replaceState(null, "", home);
    tap(target + "?turn=", null);
  }

  // Asks whether the page is still the right one. A reply that a tap has overtaken is ignored.
  function look() {
    var tapsBefore = taps, seconds = Number(words.idleSeconds);
    if (busy || document.hidden) return;
    if (seconds && Date.now() - touchedAt > 1000 * seconds) return leave(home);
    if (!words.checksum) return tap(home + "?turn=", null);
    if (looking || form().className === "secret") return;
    var wasFilled = isFilled();
    looking = true;
    pages.ask(address() + "&seen=" + words.checksum + (wasFilled ? "&filled" : ""), null, function (status, page) {
      looking = false;
      if (taps !== tapsBefore || wasFilled !== isFilled()) return;
      if (page.getElementById("page")) show(page);
      if (status === 410) {
        draft.forgetSurvey();
        location.replace(home);
      }
    });
  }

  // Nothing moves under a finger: a refusal that no longer holds keeps its room.
  function edited() {
    var footer = document.querySelector("footer");
    if (busy) return;
    if (footer) footer.style.minHeight = footer.offsetHeight + "px";
    byId("problem").style.visibility = "hidden";
    if (byId("replies")) byId("replies").parentNode.removeChild(byId("replies"));
    if (byId("bar")) byId("bar").hidden = false;
    all("[aria-invalid]").forEach(function (input) { input.removeAttribute("aria-invalid"); });
  }

  document.addEventListener("click", function (event) {
    var link = around(event.target, "A");
    if (!link || link.className === "skip") return;
    event.preventDefault();
    if (busy) return;
    leave(link.pathname);
  });
  document.addEventListener("submit", function (event) {
    event.preventDefault();
    if (!busy) tap(form().action, pages.encoded(form()));
  });
  ["touchstart", "mousedown", "keydown", "wheel"].forEach(function (kind) {
    document.addEventListener(kind, function () { touchedAt = Date.now(); }, true);
  });
  document.addEventListener("input", edited);
  document.addEventListener("change", function (event) { if (event.target.type !== "text") edited(); });
  document.addEventListener("visibilitychange", look);
  // Safari shows a page from its memory as it was left, so it is left empty and loaded anew.
  window.addEventListener("pagehide", function () { busy = true; form().innerHTML = ""; });
  window.addEventListener("pageshow", function (event) { if (event.persisted) location.reload(); });
  setInterval(look, LOOK_MS);
  arrived();
})();
