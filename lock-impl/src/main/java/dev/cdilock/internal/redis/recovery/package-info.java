/** What keeps a second holder out when Redis restarts, fails over or is emptied. */
@NullMarked
package dev.cdilock.internal.redis.recovery;

import org.jspecify.annotations.NullMarked;
