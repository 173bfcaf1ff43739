<graphDocument>
<!-- Made up, in the form of -XX:PrintIdealGraphFile. A barrier slips into a strip-mined loop. -->
<group difference='true'>
<properties><p name='name'>static jint Demo.sum(jint)</p></properties>
<graph name='Iter GVN 1'>
<nodes>
<node id='100'><properties><p name='name'>Root</p><p name='idx'>0</p></properties></node>
<node id='103'><properties><p name='name'>Start</p><p name='idx'>3</p></properties></node>
<node id='105'><properties><p name='name'>Parm</p><p name='idx'>5</p><p name='con'>0</p><p name='dump_spec'>Control</p></properties></node>
<node id='110'><properties><p name='name'>Parm</p><p name='idx'>10</p><p name='con'>5</p><p name='dump_spec'>Parm0: int</p></properties></node>
<node id='120'><properties><p name='name'>OuterStripMinedLoop</p><p name='idx'>20</p></properties></node>
<node id='121'><properties><p name='name'>CountedLoop</p><p name='idx'>21</p></properties></node>
<node id='122'><properties><p name='name'>Phi</p><p name='idx'>22</p><p name='dump_spec'>#int</p></properties></node>
<node id='123'><properties><p name='name'>AddI</p><p name='idx'>23</p></properties></node>
<node id='124'><properties><p name='name'>Bool</p><p name='idx'>24</p><p name='dump_spec'>[lt]</p></properties></node>
<node id='130'><properties><p name='name'>CountedLoopEnd</p><p name='idx'>30</p></properties></node>
<node id='131'><properties><p name='name'>IfTrue</p><p name='idx'>31</p><p name='con'>1</p><p name='dump_spec'>#1</p></properties></node>
<node id='132'><properties><p name='name'>IfFalse</p><p name='idx'>32</p><p name='con'>0</p><p name='dump_spec'>#0</p></properties></node>
<node id='138'><properties><p name='name'>SafePoint</p><p name='idx'>38</p></properties></node>
<node id='140'><properties><p name='name'>OuterStripMinedLoopEnd</p><p name='idx'>40</p></properties></node>
<node id='141'><properties><p name='name'>IfTrue</p><p name='idx'>41</p><p name='con'>1</p><p name='dump_spec'>#1</p></properties></node>
<node id='142'><properties><p name='name'>IfFalse</p><p name='idx'>42</p><p name='con'>0</p><p name='dump_spec'>#0</p></properties></node>
<node id='150'><properties><p name='name'>Return</p><p name='idx'>50</p></properties></node>
</nodes>
<edges>
<edge from='100' to='100' index='0'/>
<edge from='150' to='100' index='1'/>
<edge from='103' to='103' index='0'/>
<edge from='100' to='103' index='1'/>
<edge from='103' to='105' index='0'/>
<edge from='103' to='110' index='0'/>
<edge from='120' to='120' index='0'/>
<edge from='105' to='120' index='1'/>
<edge from='141' to='120' index='2'/>
<edge from='121' to='121' index='0'/>
<edge from='120' to='121' index='1'/>
<edge from='131' to='121' index='2'/>
<edge from='121' to='122' index='0'/>
<edge from='110' to='122' index='1'/>
<edge from='123' to='122' index='2'/>
<edge from='122' to='123' index='1'/>
<edge from='110' to='123' index='2'/>
<edge from='123' to='124' index='1'/>
<edge from='121' to='130' index='0'/>
<edge from='124' to='130' index='1'/>
<edge from='130' to='131' index='0'/>
<edge from='130' to='132' index='0'/>
<edge from='132' to='138' index='0'/>
<edge from='123' to='138' index='1'/>
<edge from='138' to='140' index='0'/>
<edge from='124' to='140' index='1'/>
<edge from='140' to='141' index='0'/>
<edge from='140' to='142' index='0'/>
<edge from='142' to='150' index='0'/>
<edge from='123' to='150' index='1'/>
</edges>
</graph>
<graph name='PhaseIdealLoop 1'>
<nodes>
<node id='160'><properties><p name='name'>MemBarCPUOrder</p><p name='idx'>60</p></properties></node>
<node id='161'><properties><p name='name'>Proj</p><p name='idx'>61</p><p name='con'>0</p><p name='dump_spec'>#0</p></properties></node>
</nodes>
<edges>
<removeEdge from='132' to='138' index='0'/>
<edge from='132' to='160' index='0'/>
<edge from='160' to='161' index='0'/>
<edge from='161' to='138' index='0'/>
</edges>
</graph>
<graph name='Before matching'>
<nodes>
<removeNode id='160'/>
<removeNode id='161'/>
</nodes>
<edges>
<removeEdge from='132' to='160' index='0'/>
<removeEdge from='160' to='161' index='0'/>
<removeEdge from='161' to='138' index='0'/>
<edge from='132' to='138' index='0'/>
</edges>
</graph>
<graph name='After matching'>
<nodes>
<node id='123'><properties><p name='name'>addI_rReg</p><p name='idx'>23</p></properties></node>
</nodes>
</graph>
</group>
</graphDocument>
