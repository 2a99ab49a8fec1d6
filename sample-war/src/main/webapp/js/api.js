/** Calls the API of this node, or of another. Never throws: status 0 means that no answer came. */
export async function call(method, path, body, node = '.') {
  try {
    const response = await fetch(`${node}/api/${path}`, {
      method,
      cache: 'no-store',
      signal: AbortSignal.timeout(60_000),
      ...(body && { headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }),
    });
    return { status: response.status, body: response.status === 204 ? null : await response.json() };
  } catch {
    return { status: 0, body: { detail: 'The node does not answer.' } };
  }
}

/** Like call, but returns the body, and throws unless the call succeeded. */
export async function must(method, path, body) {
  const answer = await call(method, path, body);
  if (answer.status < 200 || answer.status > 299) {
    throw new Error(answer.body.detail);
  }
  return answer.body;
}
