/** Reentrancy, the local queue, leases and their renewal. It knows neither Jakarta nor Jedis. */
@NullMarked
package dev.cdilock.internal.engine;

import org.jspecify.annotations.NullMarked;
