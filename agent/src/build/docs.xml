<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the Javadoc jar, of the public API alone, and the sources jar. -->
<project name="restrace-docs" default="docs">
  <property name="main" location="${basedir}/src/main"/>
  <property name="pages" location="${project.build.directory}/apidocs"/>
  <property name="javadoc.jar" location="${project.build.directory}/restrace-javadoc.jar"/>

  <uptodate property="javadoc.current" targetfile="${javadoc.jar}">
    <srcfiles dir="${main}/java/io/restrace/test"/>
    <srcfiles file="${basedir}/pom.xml"/>
  </uptodate>

  <target name="javadoc" unless="javadoc.current">
    <delete dir="${pages}"/>
    <javadoc sourcepath="${main}/java" packagenames="io.restrace.test" access="public" destdir="${pages}"
             classpath="${compile.path}" encoding="UTF-8" doctitle="restrace ${project.version}"
             windowtitle="restrace" failonerror="true">
      <arg line="-quiet -notimestamp -Xdoclint:all"/>
    </javadoc>
    <zip destfile="${javadoc.jar}" basedir="${pages}"/>
  </target>

  <target name="docs" depends="javadoc">
    <delete file="${project.build.directory}/restrace-sources.jar"/>
    <zip destfile="${project.build.directory}/restrace-sources.jar" duplicate="preserve">
      <fileset dir="${main}/java"/>
      <fileset dir="${main}/java9"/>
      <fileset dir="${main}/resources"/>
    </zip>
  </target>
</project>
