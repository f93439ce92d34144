// The lesson's remote control. It asks what the projector shows, and is redrawn only if that changed.
"use strict";

(function () {
  var LOOK_MS = 1000, AFTER_TAP_MS = 250, DOUBLE_TAP_MS = 600;
  var shown = document.querySelector("main").innerHTML, looking = false, tappedAt = 0;

  // Sends a tap, or with no body only asks for news, and shows the reply if it differs.
  function load(body) {
    var form = byId("remote");
    looking = true;
    pages.ask(form.getAttribute("action"), body, function (status, page) {
      var notice = page.querySelector(".notice"), main = page.querySelector("main");
      looking = false;
      if (!page.getElementById("remote")) {
        byId("problem").textContent = notice ? notice.textContent : form.dataset.offline;
        byId("cue").textContent = shown = "";
      } else if (main.innerHTML !== shown) {
        var slide = byId("remote").elements.slide.value;
        shown = main.innerHTML;
        pages.show(page);
        if (slide !== byId("remote").elements.slide.value) window.scrollTo(0, 0);
      }
    });
  }

  function look() { if (!looking && !document.hidden) load(null); }

  document.addEventListener("submit", function (event) {
    event.preventDefault();
    if (Date.now() - tappedAt < DOUBLE_TAP_MS) return;
    tappedAt = Date.now();
    load(pages.encoded(event.target));
    setTimeout(look, AFTER_TAP_MS);
  });
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_MS);
})();
