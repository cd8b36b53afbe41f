<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <tile id="0" type="Wall"/>
 <tile id="1" class="Crate"/>
 <tile id="2" type="goal"/>
</tileset>
