/** The {@code Locks} that users get: the engine's, with blocks, transactions and the fence added. */
@NullMarked
package dev.cdilock.internal.block;

import org.jspecify.annotations.NullMarked;
