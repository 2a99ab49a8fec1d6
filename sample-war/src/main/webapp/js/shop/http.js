/** Sends one request to a node's API. Never throws: status 0 means that no answer came. */
export async function send(node, method, path, { body, headers, signal, timeout = 45_000 } = {}) {
  try {
    const response = await fetch(`${node.url}/api/${path}`, {
      method,
      cache: 'no-store',
      signal: AbortSignal.any([AbortSignal.timeout(timeout), ...(signal ? [signal] : [])]),
      headers: {
        ...(method !== 'GET' && { 'Sample-Page': 'yes' }),
        ...(body && { 'Content-Type': 'application/json' }),
        ...headers,
      },
      body: body && JSON.stringify(body),
    });
    return { status: response.status, ok: response.ok, body: await response.json() };
  } catch (error) {
    const late = error.name === 'TimeoutError';
    // A node that still has a pulse is late because of what it waits for.
    const detail = late ? 'No answer came in time.' : `${node.name} did not answer.`;
    return { status: 0, ok: false, late, body: { detail } };
  }
}
