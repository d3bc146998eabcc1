<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cannery</groupId>
    <artifactId>cannery</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cannery-state</artifactId>
  <name>Cannery State</name>
  <description>Durable keyed state, for nest on change streams.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>runtime-min</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2-mvstore</artifactId>
      <version>2.5.252</version>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>codegen</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>codegen</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
