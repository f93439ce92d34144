// Sends the pupils' forms, and shows the reply in place of the page. So a failed Send loses
// nothing, and the browser's history never holds a pupil's picks.
"use strict";

(function () {
  var PATIENCE_MS = 15000, LOOK_MS = 4000, DOUBLE_TAP_MS = 400;
  var main = document.querySelector("main"), busy = false, pressed = null, timer = null, edits = 0;
  var shownAt = 0, touchedAt = 0;

  function form() { return document.querySelector("form[data-home]"); }

  function encoded(more) {
    return all("input[name]", form())
      .filter(function (input) { return input.checked || !/checkbox|radio/.test(input.type); })
      .concat(more)
      .map(function (input) { return input.name + "=" + encodeURIComponent(input.value); })
      .join("&");
  }

  // Calls back with the reply's text, or with null if none came.
  function ask(address, body, then) {
    var request = new XMLHttpRequest();
    request.open(body === null ? "GET" : "POST", address);
    request.timeout = PATIENCE_MS;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.onloadend = function () { then(request.status ? request.responseText : null, request); };
    request.send(body);
  }

  function parsed(text) { return new DOMParser().parseFromString(text || "", "text/html"); }

  function show(page) {
    main.innerHTML = page.querySelector("main").innerHTML;
    document.documentElement.lang = page.documentElement.lang;
    document.title = page.title;
    shownAt = Date.now();
    cards.count();
    arrived();
  }

  function arrived() {
    clearTimeout(timer);
    if (byId("thanks")) {
      draft.drop();
      if (location.search) history.replaceState(null, "", form().dataset.home);
      timer = setTimeout(handOn, 1000 * form().dataset.seconds);
    }
  }

  function lock(locked, button) {
    busy = locked;
    if (locked) form().setAttribute("aria-busy", "true"); else form().removeAttribute("aria-busy");
    if (!byId("deck")) return;
    byId("deck").disabled = byId("name").readOnly = locked;
    if (locked) button.dataset.words = button.textContent;
    button.textContent = locked ? form().dataset.sending : button.dataset.words;
  }

  function send(button) {
    var wasThanks = !!byId("thanks"), body = encoded(button.name ? [button] : []);
    byId("problem").textContent = "";
    lock(true, button);
    ask(button.getAttribute("formaction") || form().getAttribute("action"), body, function (text) {
      var page = parsed(text), notice = page.querySelector("#problem, .notice");
      lock(false, button);
      if (!page.querySelector("form[data-home]")) {
        byId("problem").textContent = notice ? notice.textContent : form().dataset.offline;
        byId("problem").scrollIntoView(false);
        return;
      }
      show(page);
      draft.keep();
      var top = document.querySelector(wasThanks ? "h1" : "[aria-invalid], .thanks h1");
      (top || byId(byId("replies") ? "problem" : "send")).focus();
      if (top) window.scrollTo(0, 0);
    });
  }

  // The picks leave the screen at once, whether or not the Wi-Fi works.
  function handOn() {
    var home = form().dataset.home, body = encoded([]);
    main.textContent = "";
    clearTimeout(timer);
    draft.drop();
    window.scrollTo(0, 0);
    ask(home + "/next", body, function (text) {
      var page = parsed(text);
      if (page.querySelector("form[data-home]")) show(page); else location.replace(home);
    });
  }

  // Nobody is at work on the thanks, or on an empty form that was not asked for.
  function isIdle() {
    return byId("thanks") || (location.search !== "?new" && !byId("name").value && !cards.ticked().length);
  }

  // The teacher may change the rules, close the survey or show the results while a page is open.
  function look() {
    var shown = form();
    if (!shown || busy || document.hidden) return;
    ask(shown.dataset.home + "/rules", null, function (mark, reply) {
      if (!mark || mark.indexOf("<") >= 0 || shown !== form() || busy) return;
      if (reply.getResponseHeader("Tasteogram-Results") && isIdle()) {
        return byId("thanks") ? handOn() : location.replace(shown.dataset.home);
      }
      if (shown.id !== "cards" || mark === shown.dataset.rules) return;
      var editsBefore = edits;
      ask(shown.dataset.home, encoded([{ name: "redraw", value: 1 }]), function (text) {
        var page = parsed(text), focused = all("input, button", shown).indexOf(document.activeElement);
        if (!page.getElementById("cards") || shown !== form() || busy || edits !== editsBefore) return;
        show(page);
        var same = all("input, button", form())[focused];
        if (same) same.focus();
        if (same && same.id === "name") same.selectionStart = same.value.length;
      });
    });
  }

  function edited() {
    edits += 1;
    if (!byId("cards") || busy) return;
    byId("problem").textContent = "";
    if (byId("replies")) byId("replies").parentNode.removeChild(byId("replies"));
    byId("bar").hidden = false;
    all("[aria-invalid]").forEach(function (input) { input.removeAttribute("aria-invalid"); });
  }

  if (!form()) return;
  // The second half of a double tap would land on a button of the screen that follows.
  document.addEventListener("touchstart", function () { touchedAt = Date.now(); }, true);
  document.addEventListener("click", function (event) {
    if (event.target.tagName !== "BUTTON") return;
    var isSecond = event.detail > 1 || (touchedAt > shownAt && Date.now() - shownAt < DOUBLE_TAP_MS);
    if (isSecond && event.target !== pressed) event.preventDefault(); else pressed = event.target;
  }, true);
  document.addEventListener("submit", function (event) {
    event.preventDefault();
    if (busy) return;
    var button = form().contains(pressed) ? pressed : byId("send") || byId("next");
    if (button.id === "next") handOn(); else send(button);
  });
  document.addEventListener("keydown", function (event) {
    if (event.repeat && event.target.tagName === "BUTTON") event.preventDefault();
  });
  document.addEventListener("input", edited);
  document.addEventListener("change", function (event) { if (event.target.id !== "name") edited(); });
  // Safari shows a page from its memory as it was left, so it is left empty and loaded anew.
  window.addEventListener("pagehide", function () { main.textContent = ""; });
  window.addEventListener("pageshow", function (event) { if (event.persisted) location.reload(); });
  setInterval(look, LOOK_MS);
  arrived();
})();
