package io.quarkus.test.junit;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Has the name of Quarkus's annotation, which is all that the kit looks at, and starts no application. */
@Retention(RetentionPolicy.RUNTIME)
public @interface QuarkusTest {}
