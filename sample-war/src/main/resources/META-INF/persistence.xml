<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="dishes">
    <jta-data-source>java:app/jdbc/dishes</jta-data-source>
  </persistence-unit>
</persistence>
