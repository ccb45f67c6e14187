@echo off
rem Runs graphon-stream on Windows, from its archive or from a checkout that has been built with mvn package.
rem JAVA_HOME chooses the Java; JAVA_OPTS adds options, such as -Xmx256m.
setlocal
set "ROOT=%~dp0.."
set "JAR=%ROOT%\lib\graphon.jar"
if not exist "%JAR%" set "JAR=%ROOT%\src\target\graphon.jar"
if not exist "%JAR%" (
  echo graphon: The jar is missing. Build it with: mvn -Dquick -DskipTests package 1>&2
  exit /b 1
)
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "HEAP="
if not defined JAVA_OPTS set HEAP="@%ROOT%\conf\heap.options"
"%JAVA%" "@%ROOT%\conf\jvm.options" %HEAP% "-Dconfig.file=%ROOT%\conf\application.conf" "-Dlogback.configurationFile=%ROOT%\conf\logback.xml" %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
