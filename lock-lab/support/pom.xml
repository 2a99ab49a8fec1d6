<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cdilock</groupId>
    <artifactId>cdi-lock</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>lock-lab-support</artifactId>
  <description>Child processes, free ports and throw-away databases, for the tests of every module.</description>

  <!-- Never published, but installed locally, so that a module can then be built without -am. -->
  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>
</project>
