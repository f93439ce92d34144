// The blind test and the lists. Each page replaces the last one, so that Back leads to nobody's.
// The pages work without this script. It is written for old tablets, so in ES5.
"use strict";

(function () {
  var LOOK_MS = 3000, PATIENCE_MS = 15000, busy = false, pressed = null;
  var form = document.getElementById("results"), main = document.querySelector("main");
  var home = form.getAttribute("action");

  function ask(address, body, then) {
    var request = new XMLHttpRequest();
    request.open(body === null ? "GET" : "POST", address);
    request.timeout = PATIENCE_MS;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.onloadend = function () { then(request); };
    request.send(body);
  }

  function leave(address) {
    main.textContent = "";
    location.replace(address);
  }

  function send() {
    var fields = Array.prototype.slice.call(form.querySelectorAll("[type=hidden], :checked"));
    var body = fields.concat(pressed && pressed.name ? [pressed] : []).map(function (field) {
      return field.name + "=" + encodeURIComponent(field.value);
    });
    busy = true;
    ask(home, body.join("&"), function (reply) {
      busy = false;
      if (reply.status === 200) return leave(reply.responseURL || home);
      var page = new DOMParser().parseFromString(reply.responseText || "", "text/html");
      var said = page.querySelector("#problem, .notice");
      document.getElementById("problem").textContent = said ? said.textContent : form.dataset.offline;
      var open = Array.prototype.filter.call(form.querySelectorAll(".likes"), function (likes) {
        return !likes.querySelector(":checked");
      });
      if (open.length) open[0].parentNode.scrollIntoView();
    });
  }

  document.addEventListener("click", function (event) {
    var link = event.target.closest && event.target.closest("a");
    pressed = event.target;
    if (!link) return;
    event.preventDefault();
    leave(link.href);
  });
  document.addEventListener("submit", function (event) {
    event.preventDefault();
    if (!busy) send();
  });
  setInterval(function () {
    if (busy || document.hidden) return;
    ask(form.dataset.state, null, function (reply) {
      if (reply.status === 200 && reply.responseText !== form.dataset.mark && !busy) leave(location.href);
    });
  }, LOOK_MS);
  if (form.dataset.seconds) setTimeout(function () { leave(home); }, 1000 * form.dataset.seconds);
  window.addEventListener("pagehide", function () { main.textContent = ""; });
  window.addEventListener("pageshow", function (event) { if (event.persisted) location.reload(); });
})();
