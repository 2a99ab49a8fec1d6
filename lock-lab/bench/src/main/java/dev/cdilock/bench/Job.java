package dev.cdilock.bench;

import java.io.Serializable;

/** A measurement that {@link Fork} can run in a fresh JVM. Its result must be serializable too. */
interface Job<R> extends Serializable {
    R run() throws Exception;
}
