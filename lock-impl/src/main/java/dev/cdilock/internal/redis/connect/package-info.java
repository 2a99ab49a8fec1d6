/** Where Redis is, from a URL or the application's client, and how to open a connection to it. */
@NullMarked
package dev.cdilock.internal.redis.connect;

import org.jspecify.annotations.NullMarked;
