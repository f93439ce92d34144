// What a pupil has filled in is theirs until they send it. One rule keeps it, on every page:
//
// It stays on the tablet under the key of its page, whatever takes that page off the screen, and it
// is dropped only when it has been sent, or after six hours. It comes back by itself only to its own
// pupil: on a page with their name, or on the form that is still open. Any other form of picks that
// was left here is offered by a button, as nobody can tell who holds the tablet now.
"use strict";

var draft = (function () {
  var KEPT_MS = 6 * 3600 * 1000, STORE = "drafts", inMemory = {}, wanted = null;

  // Each scan of the code opens another tab, so the drafts are read anew every time. Private
  // browsing on an old iPad has no storage, and they then last until a reload.
  function read() {
    try { return JSON.parse(localStorage.getItem(STORE)) || inMemory; } catch (error) { return inMemory; }
  }

  function update(change) {
    var drafts = read();
    change(drafts);
    inMemory = drafts;
    try { localStorage.setItem(STORE, JSON.stringify(drafts)); } catch (error) { return; }
  }

  function dropAll(isGone) {
    update(function (drafts) {
      Object.keys(drafts).forEach(function (each) { if (isGone(drafts[each], each)) delete drafts[each]; });
    });
  }

  function home() { return byId("page").dataset.home; }

  // What this page's draft is kept under: the survey, and the page's own `draft` block.
  function key() { return home() + " " + byId("page").dataset.draft; }

  function field(input) { return input.name + "=" + input.value; }

  function nameOnPage() {
    return byId("name") ? byId("name").value : (document.querySelector("nav bdi") || {}).textContent || "";
  }

  // Stores what is filled in on this page, or drops its draft if nothing is.
  function keep() {
    if (!byId("page").dataset.draft) return;
    var kept = {
      at: Date.now(),
      home: home(),
      name: nameOnPage(),
      ticked: all("input:checked").map(field),
      isPicks: !!byId("deck"),
      isOpenForm: !!byId("name")
    };
    var isEmpty = !all("input:checked:not(.none)").length && !(kept.isOpenForm && kept.name);
    update(function (drafts) { if (isEmpty) delete drafts[key()]; else drafts[key()] = kept; });
  }

  function fillIn(kept) {
    if (byId("name")) byId("name").value = kept.name;
    all("[type=checkbox], [type=radio]").forEach(function (input) {
      input.checked = kept.ticked.indexOf(field(input)) >= 0;
    });
  }

  // A form that has left the screen gets a key that no page has, so that Back cannot bring it up.
  function setOtherFormsAside(drafts) {
    Object.keys(drafts).forEach(function (each) {
      if (!drafts[each].isOpenForm || each === key()) return;
      drafts[each].isOpenForm = false;
      drafts[each + " left at " + drafts[each].at] = drafts[each];
      delete drafts[each];
    });
  }

  // On the form, what was filled in there changes places with the draft.
  function goOnWith(which) {
    if (!byId("name")) {
      wanted = which;
      byId("pick").click();
      return;
    }
    update(function (drafts) {
      var chosen = drafts[which], present = drafts[key()];
      if (!chosen) return;
      delete drafts[which];
      if (present) {
        present.isOpenForm = false;
        drafts[which] = present;
      }
      chosen.isOpenForm = true;
      drafts[key()] = chosen;
    });
    restore();
    cards.count();
  }

  // Only an initial: the teacher has not checked the name, and the tablet may be shared.
  function offer(drafts) {
    var place = byId("unsent");
    if (!place) return;
    place.style.minHeight = place.offsetHeight + "px";  // nothing moves when a button goes
    place.textContent = "";
    Object.keys(drafts).forEach(function (each) {
      var kept = drafts[each];
      if (!kept.isPicks || kept.home !== home() || each === key()) return;
      var button = place.appendChild(document.createElement("button"));
      var initial = (kept.name.trim().match(/^[\ud800-\udbff]?./) || ["?"])[0].toUpperCase();
      button.type = "button";
      button.textContent = place.dataset.words.split("{initial}").join(initial + "…");
      button.onclick = function () { goOnWith(each); };
    });
  }

  // For a page that has just come: fills in its own draft, and offers the forms that were left.
  function restore() {
    var asked = wanted;
    wanted = null;
    dropAll(function (kept) { return Date.now() - kept.at > KEPT_MS; });
    update(setOtherFormsAside);
    if (asked && byId("name")) return goOnWith(asked);
    var drafts = read();
    if (drafts[key()]) fillIn(drafts[key()]);
    offer(drafts);
  }

  // What is on the page now, for `sent`: by then the page is another.
  function sending() { return { key: key(), name: nameOnPage(), isPicks: !!byId("deck") }; }

  // Also drops a form that the same pupil had left, and has filled in again from the start.
  function sent(what) {
    dropAll(function (kept, each) {
      var isSameForm = what.isPicks && kept.isPicks && kept.name.trim().toLowerCase() === what.name.trim().toLowerCase();
      return each === what.key || (isSameForm && kept.home === home());
    });
  }

  function forgetSurvey() { dropAll(function (kept) { return kept.home === home(); }); }

  document.addEventListener("input", keep);
  document.addEventListener("change", keep);
  return { restore: restore, sending: sending, sent: sent, forgetSurvey: forgetSurvey };
})();
