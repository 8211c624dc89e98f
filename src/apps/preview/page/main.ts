import '../../ui/base.css';
import { h, render } from 'preact';
import { notices } from '../../ui/controls.tsx';
import { connect } from './connection.ts';
import { Notices, Preview } from './preview.tsx';

notices.value = Notices;
connect();
render(h(Preview, {}), document.body);
