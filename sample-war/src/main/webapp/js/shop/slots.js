/** Returns a function that runs tasks in the order given, and at most `size` of them at a time. */
export function slots(size) {
  const waiting = [];
  let free = size;
  return async task => {
    if (free > 0) {
      free--;
    } else {
      await new Promise(resolve => waiting.push(resolve));
    }
    try {
      return await task();
    } finally {
      if (waiting.length) {
        waiting.shift()();
      } else {
        free++;
      }
    }
  };
}
