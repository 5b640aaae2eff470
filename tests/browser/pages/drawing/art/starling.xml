<?xml version="1.0" encoding="UTF-8"?>
<!-- There is no sheet.png: the image has the atlas's name. -->
<TextureAtlas imagePath="sheet.png">
	<SubTexture name="red &amp; first.png" x="0" y="0" width="10" height="10"/>
	<SubTexture name='turned.png' x='10' y='0' width='20' height='10' rotated='true'
		frameX='-20' frameY='-0' frameWidth='30' frameHeight='20'/>
</TextureAtlas>
