/** A node's calls, from the request to the release, and the node's own life. It knows neither Jakarta nor Jedis. */
@NullMarked
package dev.cdilock.internal.engine;

import org.jspecify.annotations.NullMarked;
