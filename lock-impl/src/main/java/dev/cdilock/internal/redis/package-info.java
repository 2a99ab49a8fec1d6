/** The store on Redis: scripts, keys and connections. */
@NullMarked
package dev.cdilock.internal.redis;

import org.jspecify.annotations.NullMarked;
