<resin xmlns="http://caucho.com/ns/resin" xmlns:resin="urn:java:com.caucho.resin">
  <log-handler name="" level="info" path="stdout:"/>
  <cluster id="app">
    <resin:import path="classpath:META-INF/caucho/app-default.xml"/>
    <server id="a" address="127.0.0.1" port="-1">
      <http address="127.0.0.1" port="${system.getProperty('http.port')}"/>
    </server>
    <!-- This folder is behind the mismatch: it is searched before the application's own. -->
    <host-default>
      <class-loader><compiling-loader path="webapps/WEB-INF/classes"/></class-loader>
    </host-default>
    <host id="" root-directory="."><web-app id="/app" root-directory="webapps/app"/></host>
  </cluster>
</resin>
