/** What a container sees: the extension, the interceptors and the library's beans. */
@NullMarked
package dev.cdilock.internal.cdi;

import org.jspecify.annotations.NullMarked;
