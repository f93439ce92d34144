// What all pages share: asking the server, and showing its reply in place of the page. So a failed
// Send loses nothing, and the browser's history never holds a pupil's page.
// The pages work without scripts. The scripts are written for old tablets, so in ES5.
"use strict";

function byId(id) { return document.getElementById(id); }

function all(selector, within) {
  return Array.prototype.slice.call((within || document).querySelectorAll(selector));
}

// The element itself, or the nearest one around it, that has this tag.
function around(element, tagName) {
  while (element && element.tagName !== tagName) element = element.parentNode;
  return element;
}

var pages = (function () {
  var PATIENCE_MS = 15000, pressed = null;

  // Calls back with the status, which is 0 if no reply came, and the reply's page.
  function ask(address, body, then) {
    var request = new XMLHttpRequest();
    request.open(body === null ? "GET" : "POST", address);
    request.timeout = PATIENCE_MS;
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    request.onloadend = function () {
      then(request.status, new DOMParser().parseFromString(request.responseText || "", "text/html"));
    };
    request.send(body);
  }

  function buttonOf(form) { return form.contains(pressed) ? pressed : form.querySelector("button"); }

  // The form's fields as a browser would send them, with the button that was pressed.
  function encoded(form) {
    return all("input[name]", form)
      .filter(function (input) { return input.checked || !/checkbox|radio/.test(input.type); })
      .concat(buttonOf(form).name ? [buttonOf(form)] : [])
      .map(function (input) { return input.name + "=" + encodeURIComponent(input.value); })
      .join("&");
  }

  function show(page) {
    document.querySelector("main").innerHTML = page.querySelector("main").innerHTML;
    document.documentElement.lang = page.documentElement.lang;
    document.documentElement.dir = page.documentElement.dir;
    document.title = page.title;
  }

  document.addEventListener("click", function (event) {
    pressed = around(event.target, "BUTTON") || pressed;
  }, true);
  document.addEventListener("keydown", function (event) {
    if (event.repeat && /^(BUTTON|A)$/.test(event.target.tagName)) event.preventDefault();
  });
  return { ask: ask, encoded: encoded, show: show };
})();
