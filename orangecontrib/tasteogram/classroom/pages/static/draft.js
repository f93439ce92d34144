// An unsent form survives a reload, and Back and Forward, in this tab alone.
// It is dropped once it is sent, when the link is opened afresh, and after half an hour.
"use strict";

var draft = (function () {
  var KEPT_MS = 30 * 60 * 1000, FIELDS = ["name", "ticket", "change"];

  function pupilsForm() {
    var form = byId("cards");
    return form && form.dataset.home ? form : null;
  }

  // Private browsing on an old iPad has no storage. The form then simply has no draft.
  function stored(use) {
    try { return use(window.sessionStorage); } catch (error) { return null; }
  }

  function field(input) { return input.name + "=" + input.value; }

  function drop() { stored(function (storage) { storage.removeItem("draft"); }); }

  function keep() {
    var form = pupilsForm();
    if (!form) return;
    var kept = {
      home: form.dataset.home,
      at: Date.now(),
      ticked: cards.ticked().map(field),
      order: all("#deck .number").map(function (number) { return number.textContent; })
    };
    FIELDS.forEach(function (name) { kept[name] = form.elements[name].value; });
    stored(function (storage) { storage.setItem("draft", JSON.stringify(kept)); });
  }

  function read(home) {
    var kept = stored(function (storage) { return JSON.parse(storage.getItem("draft")); });
    return kept && kept.home === home && Date.now() - kept.at < KEPT_MS ? kept : null;
  }

  function restore() {
    var form = pupilsForm(), kept = form && read(form.dataset.home), byNumber = {};
    if (!kept) return;
    FIELDS.forEach(function (name) { form.elements[name].value = kept[name]; });
    all("#deck input").forEach(function (input) {
      input.checked = input.className === "none" || kept.ticked.indexOf(field(input)) >= 0;
    });
    all("#deck .card").forEach(function (card) { byNumber[card.querySelector(".number").textContent] = card; });
    kept.order.forEach(function (number) {
      if (byNumber[number]) byNumber[number].parentNode.appendChild(byNumber[number]);
    });
    cards.count();
  }

  var navigation = window.performance && performance.navigation;
  if (navigation && navigation.type === navigation.TYPE_NAVIGATE) drop(); else restore();
  document.addEventListener("input", keep);
  document.addEventListener("change", keep);
  return { keep: keep, drop: drop };
})();
