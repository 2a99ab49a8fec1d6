<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="dishes">
    <jta-data-source>java:app/jdbc/dishes</jta-data-source>
    <!-- A lock does not refresh a node's second-level cache, which would hide the other nodes' writes. -->
    <shared-cache-mode>NONE</shared-cache-mode>
  </persistence-unit>
</persistence>
