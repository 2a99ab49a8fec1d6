/** Takes each call to its primary and brings back one answer, and listens for pushes. */
@NullMarked
package dev.cdilock.internal.redis.transport;

import org.jspecify.annotations.NullMarked;
