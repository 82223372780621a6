<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="http://java.sun.com/xml/ns/j2ee" version="2.4"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://java.sun.com/xml/ns/j2ee http://java.sun.com/xml/ns/j2ee/web-app_2_4.xsd">
  <servlet>
    <servlet-name>settings</servlet-name>
    <servlet-class>demo.web.SettingsServlet</servlet-class>
  </servlet>
  <servlet-mapping>
    <servlet-name>settings</servlet-name>
    <url-pattern>/settings</url-pattern>
  </servlet-mapping>
</web-app>
