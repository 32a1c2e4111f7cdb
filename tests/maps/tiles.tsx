<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="tiles.png" width="32" height="16"/>
 <tile id="1" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" class="bridge">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="3" type="coin">
  <properties>
   <property name="value" type="int" value="1"/>
   <property name="shiny" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="5" duration="100"/>
   <frame tileid="6" duration="200"/>
   <frame tileid="0" duration="100"/>
  </animation>
 </tile>
</tileset>
