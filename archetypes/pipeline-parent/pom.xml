<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that none of Cannery's own build reaches users' projects. -->
  <groupId>dev.cannery</groupId>
  <artifactId>pipeline-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Cannery pipeline parent</name>
  <description>The parent with which mvn package turns src/main/pipelines into a runnable jar.</description>

  <properties>
    <!-- Written out, since project.version would be the inheriting project's. -->
    <cannery.version>0.1.0-SNAPSHOT</cannery.version>
    <transform.package>pipelines</transform.package>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cannery</groupId>
      <artifactId>runtime-min</artifactId>
      <version>${cannery.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>dev.cannery</groupId>
          <artifactId>transform-maven-plugin</artifactId>
          <version>${cannery.version}</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <!-- Bootstrapping invokedynamic for each concatenation would slow the jar's start. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <!-- Else the last build's shaded jar would be shaded again, with classes that are gone by now. -->
            <forceCreation>true</forceCreation>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <configuration>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>META-INF/*.SF</exclude>
                  <exclude>META-INF/*.DSA</exclude>
                  <exclude>META-INF/*.RSA</exclude>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                  <exclude>META-INF/maven/**</exclude>
                  <exclude>META-INF/services/dev.cannery.api.plan.Factory</exclude>
                  <exclude>**/module-info.class</exclude>
                </excludes>
              </filter>
            </filters>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                <mainClass>${transform.package}.Main</mainClass>
                <manifestEntries>
                  <Multi-Release>true</Multi-Release>
                  <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                </manifestEntries>
              </transformer>
            </transformers>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- A profile, so that building this POM itself, or a module without pipelines, needs neither plugin. -->
    <profile>
      <id>cannery-pipelines</id>
      <activation>
        <file>
          <exists>src/main/pipelines</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>dev.cannery</groupId>
            <artifactId>transform-maven-plugin</artifactId>
            <executions>
              <!-- First, so that an editor has the schema even while the pipelines have errors. -->
              <execution>
                <id>schema</id>
                <goals>
                  <goal>schema</goal>
                </goals>
              </execution>
              <execution>
                <id>generate</id>
                <goals>
                  <goal>generate</goal>
                </goals>
              </execution>
              <execution>
                <id>test</id>
                <goals>
                  <goal>test</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <id>runnable-jar</id>
                <goals>
                  <goal>shade</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>cannery-flink</id>
      <activation>
        <property>
          <name>transform.engine</name>
          <value>flink</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.cannery</groupId>
          <artifactId>cannery-flink</artifactId>
          <version>${cannery.version}</version>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>cannery-spark</id>
      <activation>
        <property>
          <name>transform.engine</name>
          <value>spark</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.cannery</groupId>
          <artifactId>cannery-spark</artifactId>
          <version>${cannery.version}</version>
        </dependency>
      </dependencies>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <artifactId>maven-shade-plugin</artifactId>
              <configuration>
                <!-- Spark's own libraries come first on the class path, and it has these in other versions. -->
                <relocations>
                  <relocation>
                    <pattern>com.fasterxml.jackson.</pattern>
                    <shadedPattern>dev.cannery.shaded.jackson.</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>com.google.re2j.</pattern>
                    <shadedPattern>dev.cannery.shaded.re2j.</shadedPattern>
                  </relocation>
                </relocations>
              </configuration>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
  </profiles>
</project>
