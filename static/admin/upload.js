// Refuse what is too large before it is sent, not after a long upload.
for (const field of document.querySelectorAll("[data-most-bytes]")) {
  field.addEventListener("input", () => {
    const size = field.files ? (field.files[0]?.size ?? 0) : new Blob([field.value]).size;
    field.setCustomValidity(size > field.dataset.mostBytes ? field.dataset.refusal : "");
    field.reportValidity();
  });
}
