// Articles ticked by hand, kept across pages and searches until the collection is made.

const form = document.querySelector("#collect");

function start() {
  const key = `picked:${document.body.dataset.user}:${form.dataset.project}`;
  const boxes = document.querySelectorAll("[data-pick]");
  const { take, top, clear, picked: field } = form.elements;
  // After a refusal, such as of a name that is taken, the ticks come back from the server.
  const picked = new Set((field.value || sessionStorage.getItem(key) || "").match(/\d+/g));

  function show() {
    for (const box of boxes) box.checked = picked.has(box.dataset.pick);
    field.value = [...picked].join(" ");
    sessionStorage.setItem(key, field.value);
    form.querySelector("[data-picked-count]").textContent = picked.size;
    clear.hidden = !picked.size;
    if (picked.size) take.value = "picked";
    else if (take.value === "picked") take.value = "top";
  }

  for (const box of boxes) {
    box.addEventListener("change", () => {
      picked[box.checked ? "add" : "delete"](box.dataset.pick);
      show();
    });
  }
  clear.addEventListener("click", () => {
    picked.clear();
    show();
  });
  top.addEventListener("input", () => (take.value = "top"));
  form.addEventListener("submit", () => take.value === "picked" && sessionStorage.removeItem(key));
  show();
}

if (form) start();
