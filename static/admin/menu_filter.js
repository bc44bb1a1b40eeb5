for (const menu of document.querySelectorAll(".menu-filter select")) {
  menu.addEventListener("change", () => location.assign(menu.value));
}
