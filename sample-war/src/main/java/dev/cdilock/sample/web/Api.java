package dev.cdilock.sample.web;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The routes are described in {@code META-INF/openapi.yaml}. */
@ApplicationPath("api")
public class Api extends Application {}
