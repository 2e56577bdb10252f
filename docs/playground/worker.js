// Runs Python, away from the page. `python.js` is the other end.

const PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
const EXPECTED_BYTES = 12_700_000; // Once unzipped, which no response's headers tell.

const fail = (error) => postMessage({ failure: String(error.message ?? error) });

// Pyodide reports no progress, and waits for ever if a download fails. So its fetches are watched.
function watchDownloads() {
  const plainFetch = fetch;
  let bytes = 0;
  async function count(response) {
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    const reader = response.clone().body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      bytes += chunk.value.length;
      postMessage({ loaded: Math.min(1, bytes / EXPECTED_BYTES) });
    }
  }
  self.fetch = (...request) => {
    const response = plainFetch(...request);
    response.then(count).catch(fail);
    return response;
  };
}

async function start() {
  watchDownloads();
  const { loadPyodide } = await import(`${PYODIDE}pyodide.mjs`);
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE }),
    fetch("packed/python.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip");
  return pyodide.pyimport("docs.playground.answers").answerer((done) => postMessage({ done }));
}

onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};

const started = start();
started.then(() => postMessage({ ready: true }), fail);
onmessage = ({ data: { job, json } }) =>
  started.then((answer) => postMessage({ reply: answer(job, json) })).catch(fail);
