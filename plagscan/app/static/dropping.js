"use strict";
// Sends what is dropped or chosen: see drops.py.

const LIMITS = JSON.parse(document.body.dataset.limits);

/** Each file within a dropped file or folder, with its path. */
async function filesIn(entry) {
  const asked = (ask) => new Promise((resolve, reject) => ask(resolve, reject));
  if (entry.isFile) return [[entry.fullPath.slice(1), await asked(entry.file.bind(entry))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder gives its entries a hundred at a time.
  for (let some; (some = await asked(reader.readEntries.bind(reader))).length; ) {
    for (const inner of some) for (const file of await filesIn(inner)) found.push(file);
  }
  return found;
}

function refusal(files) {
  const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (!files.length) return "There is no file in that.";
  if (files.length > LIMITS.files) return `That is over ${LIMITS.files.toLocaleString("en")} files.`;
  return bytes > LIMITS.drop ? `That is over ${LIMITS.drop / 1e9} GB. Drop it in parts.` : "";
}

function tell(zone, words, isProblem = false) {
  $(".outcome", zone).textContent = words;
  $(".outcome", zone).classList.toggle("problem", isProblem);
  zone.toggleAttribute("aria-busy", !isProblem);
}

function send(zone, files) {
  if (refusal(files)) return tell(zone, refusal(files), true);
  const listed = JSON.stringify(files.map(([name, file]) => [name.toWellFormed?.() ?? name, file.size]));
  const request = new XMLHttpRequest();
  request.open("POST", zone.dataset.drop);
  request.upload.onprogress = ({ loaded, total }) =>
    tell(zone, loaded < total ? `Copying: ${Math.round((100 * loaded) / total)}%` : "Unpacking…");
  request.onerror = () => tell(zone, "The files could not be sent. Is plagscan still running?", true);
  request.onload = () => {
    if (request.status !== 200) return tell(zone, request.responseText, true);
    location.href = JSON.parse(request.responseText).next;
  };
  tell(zone, "Copying…");
  request.send(new Blob([listed, "\n", ...files.map(([, file]) => file)]));
}

for (const zone of $$("[data-drop]")) {
  for (const input of $$('input[type="file"]', zone)) {
    input.onchange = () => {
      send(zone, [...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
      input.value = "";
    };
  }
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = async ({ dataTransfer }) => {
    zone.classList.remove("over");
    document.activeElement.blur(); // which saves what was being typed
    const items = [...dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
    });
    try {
      send(zone, (await Promise.all(found)).flat());
    } catch {
      tell(zone, "The browser could not read that. Try the button instead.", true);
    }
  };
}
// Or a file that misses its mark would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
