package dev.cdilock.lab.containers.apps.broken;

import jakarta.enterprise.context.Dependent;

@Dependent
public class BeanWithDefault implements Defaults {}
