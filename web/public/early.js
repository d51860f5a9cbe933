// Runs before the first paint, so that a chosen theme never flashes. The content policy allows no inline script.
document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("preferences"))?.state?.theme ?? "system";

// The server reads the canvas while the browser still reads the page's code.
const id = location.pathname.match(/^\/canvas\/([\w-]+)/)?.[1];
if (id) window.earlyBoard = { id, response: fetch(`/api/canvases/${id}`) };
// A failure is shown by whoever reads the response, which may be later.
window.earlyBoard?.response.catch(() => {});
