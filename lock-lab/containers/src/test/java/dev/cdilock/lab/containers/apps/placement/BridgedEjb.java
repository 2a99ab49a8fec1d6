package dev.cdilock.lab.containers.apps.placement;

import jakarta.ejb.Stateless;

@Stateless
public class BridgedEjb extends Heirs.UnawareOfEjb implements Heirs.KeyedEjbApi<String> {}
