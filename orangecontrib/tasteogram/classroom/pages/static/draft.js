// What is filled in but not sent survives a reload, an outage, and a page that is drawn anew.
// It stays in this tab, for half an hour, and shows only on a page with the same key.
"use strict";

var draft = (function () {
  var KEPT_MS = 30 * 60 * 1000;

  // Private browsing on an old iPad has no storage. The draft then lasts until a reload.
  function stored(use) {
    try { return use(window.sessionStorage); } catch (error) { return null; }
  }

  var drafts = stored(function (storage) { return JSON.parse(storage.getItem("drafts")); }) || {};

  function save() { stored(function (storage) { storage.setItem("drafts", JSON.stringify(drafts)); }); }

  function key() { return byId("page").dataset.home + " " + byId("page").dataset.draft; }

  function field(input) { return input.name + "=" + input.value; }

  function keep() {
    if (!byId("page").dataset.draft) return;
    var name = byId("name") ? byId("name").value : "";
    drafts[key()] = { at: Date.now(), name: name, ticked: all("input:checked").map(field) };
    save();
  }

  function drop(which) {
    delete drafts[which];
    save();
  }

  function restore() {
    Object.keys(drafts).forEach(function (each) { if (Date.now() - drafts[each].at > KEPT_MS) drop(each); });
    var kept = drafts[key()];
    if (!kept) return;
    if (byId("name")) byId("name").value = kept.name;
    all("[type=checkbox], [type=radio]").forEach(function (input) {
      input.checked = kept.ticked.indexOf(field(input)) >= 0;
    });
  }

  document.addEventListener("input", keep);
  document.addEventListener("change", keep);
  return { key: key, drop: drop, restore: restore };
})();
