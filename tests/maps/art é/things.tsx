<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="13" tileheight="11" tilecount="2" columns="0" objectalignment="center">
 <tile id="0">
  <image width="10" height="6" source="gem.png"/>
 </tile>
 <tile id="5">
  <image width="13" height="11" source="../art é/more/mist.png"/>
 </tile>
</tileset>
