/**
 * Finds an application's data sources, and keeps what JPA has cached out of the work under a lock. A class that is named
 * after a provider links against it, and is loaded only where the application has that provider.
 */
@NullMarked
package dev.cdilock.internal.jpa;

import org.jspecify.annotations.NullMarked;
