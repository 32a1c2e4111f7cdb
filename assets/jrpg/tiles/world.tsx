<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="world" tilewidth="16" tileheight="16" tilecount="464" columns="16">
 <image source="world.png" width="256" height="464"/>
 <tile id="0">
  <properties>
   <property name="terrain" value="grass"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" value="grass"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="grass"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="grass"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="terrain" value="grass"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" value="cave"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" value="cave"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="terrain" value="cave"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="terrain" value="cave"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="terrain" value="forest"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="71" duration="280"/>
   <frame tileid="72" duration="280"/>
   <frame tileid="73" duration="280"/>
   <frame tileid="74" duration="280"/>
  </animation>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="75" duration="280"/>
   <frame tileid="76" duration="280"/>
   <frame tileid="77" duration="280"/>
   <frame tileid="78" duration="280"/>
  </animation>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="79" duration="280"/>
   <frame tileid="80" duration="280"/>
   <frame tileid="81" duration="280"/>
   <frame tileid="82" duration="280"/>
  </animation>
 </tile>
 <tile id="80">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="83" duration="280"/>
   <frame tileid="84" duration="280"/>
   <frame tileid="85" duration="280"/>
   <frame tileid="86" duration="280"/>
  </animation>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="87" duration="280"/>
   <frame tileid="88" duration="280"/>
   <frame tileid="89" duration="280"/>
   <frame tileid="90" duration="280"/>
  </animation>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="91" duration="280"/>
   <frame tileid="92" duration="280"/>
   <frame tileid="93" duration="280"/>
   <frame tileid="94" duration="280"/>
  </animation>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="95">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="95" duration="280"/>
   <frame tileid="96" duration="280"/>
   <frame tileid="97" duration="280"/>
   <frame tileid="98" duration="280"/>
  </animation>
 </tile>
 <tile id="96">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="99" duration="280"/>
   <frame tileid="100" duration="280"/>
   <frame tileid="101" duration="280"/>
   <frame tileid="102" duration="280"/>
  </animation>
 </tile>
 <tile id="100">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="103" duration="280"/>
   <frame tileid="104" duration="280"/>
   <frame tileid="105" duration="280"/>
   <frame tileid="106" duration="280"/>
  </animation>
 </tile>
 <tile id="104">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="107" duration="280"/>
   <frame tileid="108" duration="280"/>
   <frame tileid="109" duration="280"/>
   <frame tileid="110" duration="280"/>
  </animation>
 </tile>
 <tile id="108">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="111" duration="280"/>
   <frame tileid="112" duration="280"/>
   <frame tileid="113" duration="280"/>
   <frame tileid="114" duration="280"/>
  </animation>
 </tile>
 <tile id="112">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="115" duration="280"/>
   <frame tileid="116" duration="280"/>
   <frame tileid="117" duration="280"/>
   <frame tileid="118" duration="280"/>
  </animation>
 </tile>
 <tile id="116">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="119" duration="280"/>
   <frame tileid="120" duration="280"/>
   <frame tileid="121" duration="280"/>
   <frame tileid="122" duration="280"/>
  </animation>
 </tile>
 <tile id="120">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="123" duration="280"/>
   <frame tileid="124" duration="280"/>
   <frame tileid="125" duration="280"/>
   <frame tileid="126" duration="280"/>
  </animation>
 </tile>
 <tile id="124">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="127" duration="280"/>
   <frame tileid="128" duration="280"/>
   <frame tileid="129" duration="280"/>
   <frame tileid="130" duration="280"/>
  </animation>
 </tile>
 <tile id="128">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="131" duration="280"/>
   <frame tileid="132" duration="280"/>
   <frame tileid="133" duration="280"/>
   <frame tileid="134" duration="280"/>
  </animation>
 </tile>
 <tile id="132">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="135" duration="280"/>
   <frame tileid="136" duration="280"/>
   <frame tileid="137" duration="280"/>
   <frame tileid="138" duration="280"/>
  </animation>
 </tile>
 <tile id="136">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="139" duration="280"/>
   <frame tileid="140" duration="280"/>
   <frame tileid="141" duration="280"/>
   <frame tileid="142" duration="280"/>
  </animation>
 </tile>
 <tile id="140">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="143" duration="280"/>
   <frame tileid="144" duration="280"/>
  </animation>
 </tile>
 <tile id="144">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="145" duration="280"/>
   <frame tileid="146" duration="280"/>
  </animation>
 </tile>
 <tile id="146">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="147" duration="280"/>
   <frame tileid="148" duration="280"/>
  </animation>
 </tile>
 <tile id="148">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="149" duration="280"/>
   <frame tileid="150" duration="280"/>
  </animation>
 </tile>
 <tile id="150">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="151" duration="280"/>
   <frame tileid="152" duration="280"/>
  </animation>
 </tile>
 <tile id="152">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="153" duration="280"/>
   <frame tileid="154" duration="280"/>
  </animation>
 </tile>
 <tile id="154">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="155" duration="280"/>
   <frame tileid="156" duration="280"/>
  </animation>
 </tile>
 <tile id="156">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="157" duration="280"/>
   <frame tileid="158" duration="280"/>
  </animation>
 </tile>
 <tile id="158">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="159" duration="280"/>
   <frame tileid="160" duration="280"/>
  </animation>
 </tile>
 <tile id="160">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="161" duration="280"/>
   <frame tileid="162" duration="280"/>
  </animation>
 </tile>
 <tile id="162">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="163" duration="280"/>
   <frame tileid="164" duration="280"/>
  </animation>
 </tile>
 <tile id="164">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="165" duration="280"/>
   <frame tileid="166" duration="280"/>
  </animation>
 </tile>
 <tile id="166">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="167">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="167" duration="280"/>
   <frame tileid="168" duration="280"/>
  </animation>
 </tile>
 <tile id="168">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="169">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="169" duration="280"/>
   <frame tileid="170" duration="280"/>
  </animation>
 </tile>
 <tile id="170">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="171">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="171" duration="280"/>
   <frame tileid="172" duration="280"/>
  </animation>
 </tile>
 <tile id="172">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="173">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="173" duration="280"/>
   <frame tileid="174" duration="280"/>
  </animation>
 </tile>
 <tile id="174">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="192">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="193">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="194">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="195">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="196">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="197">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="198">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="199">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="200">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="201">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="202">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="203">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="204">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="210">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="211">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="212">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="214">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="215">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="216">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="218">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="219">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="220">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="223">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="224">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="225">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="227">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="228">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="229">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="230">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="231">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="232">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="253">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="261">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="273">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="350" duration="160"/>
   <frame tileid="358" duration="160"/>
   <frame tileid="360" duration="160"/>
  </animation>
 </tile>
 <tile id="351">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="351" duration="160"/>
   <frame tileid="359" duration="160"/>
   <frame tileid="361" duration="160"/>
  </animation>
 </tile>
 <tile id="352">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="363">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="364">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="366" duration="160"/>
   <frame tileid="374" duration="160"/>
   <frame tileid="376" duration="160"/>
  </animation>
 </tile>
 <tile id="367">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="367" duration="160"/>
   <frame tileid="375" duration="160"/>
   <frame tileid="377" duration="160"/>
  </animation>
 </tile>
 <tile id="368">
  <animation>
   <frame tileid="368" duration="140"/>
   <frame tileid="369" duration="140"/>
   <frame tileid="370" duration="140"/>
  </animation>
 </tile>
 <tile id="371">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="378">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="383">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="384">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="384" duration="140"/>
   <frame tileid="385" duration="140"/>
   <frame tileid="386" duration="140"/>
  </animation>
 </tile>
 <tile id="385">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="387">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="395">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="396">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="397">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="398">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="400">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="401">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="402">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="403">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="404">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="405">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="415">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="416">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="417">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="418">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="419">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="443">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="444">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="446">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="447">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="448">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Outdoors" type="corner" tile="-1">
   <wangcolor name="Grass" color="#63a94e" tile="0" probability="1"/>
   <wangcolor name="Path" color="#d6a868" tile="30" probability="1"/>
   <wangcolor name="Forest floor" color="#3f8848" tile="49" probability="1"/>
   <wangcolor name="Water" color="#3272b8" tile="127" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="17" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="21" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="22" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="23" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="25" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="26" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="27" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="28" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="29" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="30" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="31" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="32" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="33" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="35" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="36" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="38" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="40" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="41" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="42" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="44" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="45" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="46" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="47" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="48" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="49" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="50" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="51" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="52" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,4"/>
   <wangtile tileid="75" wangid="0,4,0,1,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,4,0,1,0,1,0,4"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,4,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,4,0,4"/>
   <wangtile tileid="91" wangid="0,4,0,1,0,4,0,1"/>
   <wangtile tileid="95" wangid="0,4,0,1,0,4,0,4"/>
   <wangtile tileid="99" wangid="0,1,0,4,0,1,0,1"/>
   <wangtile tileid="103" wangid="0,1,0,4,0,1,0,4"/>
   <wangtile tileid="107" wangid="0,4,0,4,0,1,0,1"/>
   <wangtile tileid="111" wangid="0,4,0,4,0,1,0,4"/>
   <wangtile tileid="115" wangid="0,1,0,4,0,4,0,1"/>
   <wangtile tileid="119" wangid="0,1,0,4,0,4,0,4"/>
   <wangtile tileid="123" wangid="0,4,0,4,0,4,0,1"/>
   <wangtile tileid="127" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="131" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="135" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="139" wangid="0,4,0,4,0,4,0,4"/>
  </wangset>
  <wangset name="Cave" type="corner" tile="-1">
   <wangcolor name="Cave floor" color="#3b4260" tile="9" probability="1"/>
   <wangcolor name="Cave wall" color="#4d3a6b" tile="67" probability="1"/>
   <wangcolor name="Cave pool" color="#274b8c" tile="171" probability="1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="54" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="56" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="58" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="59" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="60" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="62" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="63" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="64" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="65" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="66" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="67" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="68" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="69" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="70" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="145" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="147" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="149" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="151" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="153" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="155" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="157" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="159" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="161" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="163" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="165" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="167" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="169" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="171" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="173" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
 </wangsets>
</tileset>
