// The server gets ready while the form is being filled in.
const previewButton = document.querySelector("[data-warm-up]");
previewButton?.form.addEventListener("focusin", () => fetch(previewButton.dataset.warmUp), { once: true });

// Autofocus centres a tall preview, and on a form that adds something Django moves the focus to the first field.
addEventListener("load", () => {
  const preview = document.querySelector("#preview[autofocus]");
  preview?.focus();
  preview?.scrollIntoView();
});

// Keeps the table of K in step with the form around it. The server does the arithmetic.
const kTable = document.querySelector("[data-k-table]");

if (kTable) {
  const form = kTable.closest("form");
  let latest = 0;

  const refresh = async () => {
    const values = new URLSearchParams(new FormData(form));
    values.delete("csrfmiddlewaretoken");
    const request = ++latest;
    const response = await fetch(`${kTable.dataset.kTable}&${values}`);
    const html = await response.text();
    if (request === latest && response.ok && !response.redirected) kTable.innerHTML = html;
  };

  form.addEventListener("input", refresh);
  // Autocomplete fields announce a choice through jQuery only.
  django.jQuery(form).on("select2:select", refresh);
  refresh();
}
