package dev.cdilock.lab.containers.apps.broken;

import jakarta.ejb.Stateless;

@Stateless
public class EjbWithDefault implements Defaults {}
