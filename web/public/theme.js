// Runs before the first paint, so that a chosen theme never flashes. The content policy allows no inline script.
document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("preferences"))?.state?.theme ?? "system";
