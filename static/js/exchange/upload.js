// An upload drops the folders from file names, so they are sent beside the files.

const MAX_FILES = 1000;
const form = document.querySelector("#upload");
const inputs = [...form.querySelectorAll("[type=file]")];

function notePaths({ target }) {
  const files = inputs.flatMap((input) => [...input.files]);
  form.elements.paths.value = files.map((file) => file.webkitRelativePath || file.name).join("\n");
  if (files.length > MAX_FILES && inputs.includes(target)) {
    target.setCustomValidity(`That is more than ${MAX_FILES} files. Zip them, and choose the zip.`);
  }
}

// On the window, so that it runs after the check of size that every page makes.
addEventListener("change", notePaths);
