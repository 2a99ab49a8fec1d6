/**
 * The store on Redis. It puts together the packages below it, each of which uses only those before it: {@code script},
 * {@code connect}, {@code recovery} and {@code transport}.
 */
@NullMarked
package dev.cdilock.internal.redis;

import org.jspecify.annotations.NullMarked;
