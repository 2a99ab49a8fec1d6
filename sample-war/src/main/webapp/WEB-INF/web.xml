<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <!-- Payara fills these in from the environment, which keeps the password out of the process list. -->
  <data-source>
    <name>java:app/jdbc/dishes</name>
    <class-name>${ENV=SAMPLE_JDBC_CLASS}</class-name>
    <url>${ENV=SAMPLE_JDBC_URL}</url>
    <user>${ENV=SAMPLE_JDBC_USER}</user>
    <password>${ENV=SAMPLE_JDBC_PASSWORD}</password>
    <max-pool-size>16</max-pool-size>
  </data-source>
</web-app>
