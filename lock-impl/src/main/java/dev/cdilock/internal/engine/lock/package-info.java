/**
 * One name in one node: who waits for it, what the node asks of the store, and what it has been granted.
 *
 * <p>Start at {@link dev.cdilock.internal.engine.lock.LocalLock}. The other classes are state machines under its monitor.
 * They do nothing themselves: they tell a {@code Change} what to send and whom to wake.
 */
@NullMarked
package dev.cdilock.internal.engine.lock;

import org.jspecify.annotations.NullMarked;
