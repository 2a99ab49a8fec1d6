<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cdilock</groupId>
    <artifactId>cdi-lock</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lock-testkit</artifactId>
  <name>cdi-lock test kit</name>
  <description>Locks in memory, throw-away Redis servers and a JUnit 5 extension for tests of locked code.</description>

  <properties>
    <module.name>dev.cdilock.testkit</module.name>
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cdilock</groupId>
      <artifactId>lock-api</artifactId>
    </dependency>
    <!-- The application's own, so that the kit changes nothing about which engine and which Jedis a test runs on. -->
    <dependency>
      <groupId>dev.cdilock</groupId>
      <artifactId>lock-impl</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- Only its bundled redis-server programs are used, and only when none is on the PATH. -->
    <dependency>
      <groupId>com.github.codemonstur</groupId>
      <artifactId>embedded-redis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>jakarta.enterprise</groupId>
      <artifactId>jakarta.enterprise.cdi-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.weld</groupId>
      <artifactId>weld-junit5</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>jakarta.transaction</groupId>
      <artifactId>jakarta.transaction-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- The compiler reads the annotations on the exceptions. -->
      <groupId>jakarta.ejb</groupId>
      <artifactId>jakarta.ejb-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
