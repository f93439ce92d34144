// What is filled in but not sent survives a reload, an outage, and a page that is drawn anew.
// It stays in this tab, for half an hour, and shows only on a page with the same key.
"use strict";

var draft = (function () {
  var KEPT_MS = 30 * 60 * 1000;

  // Private browsing on an old iPad has no storage. The draft then lasts until a reload.
  function stored(use) {
    try { return use(window.sessionStorage); } catch (error) { return null; }
  }

  var kept = stored(function (storage) { return JSON.parse(storage.getItem("draft")); });

  function key() { return byId("page").dataset.home + " " + byId("page").dataset.draft; }

  function field(input) { return input.name + "=" + input.value; }

  function set(now) {
    kept = now;
    stored(function (storage) { storage.setItem("draft", JSON.stringify(now)); });
  }

  function keep() {
    if (!byId("page").dataset.draft) return;
    var name = byId("name") ? byId("name").value : "";
    set({ key: key(), at: Date.now(), name: name, ticked: all("input:checked").map(field) });
  }

  function restore() {
    if (kept && Date.now() - kept.at > KEPT_MS) set(null);
    if (!kept || kept.key !== key()) return;
    if (byId("name")) byId("name").value = kept.name;
    all("[type=checkbox], [type=radio]").forEach(function (input) {
      input.checked = kept.ticked.indexOf(field(input)) >= 0;
    });
  }

  // After a tap that led elsewhere: the draft is sent, or the pupil has left it.
  function dropIfLeft() {
    if (kept && kept.key !== key()) set(null);
  }

  document.addEventListener("input", keep);
  document.addEventListener("change", keep);
  return { restore: restore, dropIfLeft: dropIfLeft };
})();
