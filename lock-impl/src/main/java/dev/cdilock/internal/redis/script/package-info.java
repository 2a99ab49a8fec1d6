/** What is said to Redis: the keys, the Lua scripts, their arguments and their replies. */
@NullMarked
package dev.cdilock.internal.redis.script;

import org.jspecify.annotations.NullMarked;
