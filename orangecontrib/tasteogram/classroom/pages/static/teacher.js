// The teacher's page stays where it is, with the same parts open, when a button is pressed.
"use strict";

(function () {
  var busy = false;

  // Asks for the page and shows it, with the same parts open and at the same height.
  function load(address, body) {
    if (busy) return;
    busy = true;
    pages.ask(address, body, function (status, page) {
      var footer = document.querySelector("footer"), notice = page.querySelector(".notice");
      busy = false;
      if (!page.querySelector("footer")) {
        byId("problem").textContent = notice ? notice.textContent : footer.dataset.offline;
        return;
      }
      var top = window.pageYOffset, isSame = pageOf(page) === pageOf(document);
      var parts = all("details", page);
      all("details").forEach(function (part, place) {
        var same = isSame ? parts[place] : part.id && page.getElementById(part.id);
        if (same && part.open) same.setAttribute("open", "");
        if (same && !part.open && isSame) same.removeAttribute("open");
      });
      // Where nothing has moved, a second tap lands on a button that is off by now.
      if (isSame && page.getElementById("guard")) page.getElementById("guard").hidden = true;
      pages.show(page);
      window.scrollTo(0, top);
    });
  }

  // The form's address names the page's rows, so two pages with the same one have the same rows.
  function pageOf(page) { return page.querySelector("form").getAttribute("action"); }

  document.addEventListener("submit", function (event) {
    event.preventDefault();
    load(event.target.getAttribute("action"), pages.encoded(event.target));
  });
  document.addEventListener("click", function (event) {
    if (event.target.id !== "refresh") return;
    event.preventDefault();
    load(event.target.href, null);
  });
})();
