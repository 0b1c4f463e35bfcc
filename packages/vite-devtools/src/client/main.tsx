import { render } from 'preact'
import { App } from './shell/app.tsx'
import { connect } from './state/connection.ts'
import './styles/index.css'

render(<App />, document.body.appendChild(document.createElement('div')))
connect()
